// SPDX-License-Identifier: GPL-2.0
/* Make reads of standard input block, for all who share it.  A shell cannot. */
#include <fcntl.h>
#include <unistd.h>

int main(void)
{
	return fcntl(STDIN_FILENO, F_SETFL, 0) != 0;
}
