// SPDX-License-Identifier: GPL-2.0
/*
 * Process 1 of a lab guest.
 *
 * A console is the only device that all our machines have without loading a
 * module, so the command's output, the kernel log and the result share it as
 * frames: a marker byte, a type, base64, a newline. The host takes whatever is
 * outside a frame for the kernel's last words. channel.py is the other end.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/klog.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define FRAME_MARKER	0x1e
#define CHUNK		8192
#define CGROUPS		"/sys/fs/cgroup"
#define SYSLOG_ACTION_CONSOLE_LEVEL 8

enum frame_type {
	FRAME_OUTPUT = 'O',
	FRAME_LOG = 'L',
	FRAME_SAVED = 'S',
	FRAME_TAINT = 'T',
	FRAME_EXIT = 'X',
};

static int kmsg;
static int children;

static void die(const char *what)
{
	perror(what);
	exit(1);
}

static void send_frame(enum frame_type type, const void *data, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	static char frame[CHUNK * 2];
	const unsigned char *in = data;
	char *end = frame;

	*end++ = FRAME_MARKER;
	*end++ = type;
	for (size_t i = 0; i < size; i += 3) {
		unsigned int bits = 0;

		for (size_t j = 0; j < 3; j++)
			bits = bits << 8 | (i + j < size ? in[i + j] : 0);
		for (size_t j = 0; j < 4; j++)
			*end++ = i + j <= size ? digits[bits >> (18 - 6 * j) & 63] : '=';
	}
	*end++ = '\n';

	for (const char *next = frame; next < end;) {
		ssize_t sent = write(STDOUT_FILENO, next, end - next);

		if (sent < 0)
			die("console");
		next += sent;
	}
}

/* Returns false if there was nothing to read. */
static bool forward(int fd, enum frame_type type)
{
	static char data[CHUNK];
	ssize_t size;

	/* EPIPE: the kernel overwrote log records that we had not read yet. */
	do {
		size = read(fd, data, sizeof(data));
	} while (size < 0 && errno == EPIPE);
	if (size > 0)
		send_frame(type, data, size);
	return size > 0;
}

static void forward_all(int fd, enum frame_type type)
{
	while (forward(fd, type))
		continue;
}

static void send_taint(void)
{
	int fd = open("/proc/sys/kernel/tainted", O_RDONLY);

	if (fd < 0)
		die("tainted");
	forward(fd, FRAME_TAINT);
	close(fd);
}

static pid_t spawn(const char *script, int output)
{
	pid_t pid = fork();
	sigset_t none;

	if (pid < 0)
		die("fork");
	if (pid)
		return pid;

	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	setsid();
	dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
	dup2(output, STDOUT_FILENO);
	dup2(output, STDERR_FILENO);
	execl("/bin/sh", "sh", script, NULL);
	_exit(127);
}

/* Reaps orphans too. Returns the status of @pid as a shell gives it, or -1. */
static int reap(pid_t pid)
{
	struct signalfd_siginfo info;
	int status, result = -1;
	pid_t ended;

	if (read(children, &info, sizeof(info)) < 0)
		die("signalfd");
	while ((ended = waitpid(-1, &status, WNOHANG)) > 0)
		if (ended == pid)
			result = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
	return result;
}

/* Ends with the script, even if it leaves a background job holding the pipe. */
static int run_script(const char *script, enum frame_type type)
{
	int ends[2], status = -1;
	pid_t pid;

	if (pipe2(ends, O_CLOEXEC) || fcntl(ends[0], F_SETFL, O_NONBLOCK))
		die("pipe");
	/* A command that drops its privileges may still open /dev/stdout. */
	if (fchown(ends[1], 65534, 65534))
		die("fchown");
	pid = spawn(script, ends[1]);

	while (status < 0) {
		struct pollfd watched[] = {
			{ .fd = ends[0], .events = POLLIN },
			{ .fd = kmsg, .events = POLLIN },
			{ .fd = children, .events = POLLIN },
		};

		poll(watched, 3, -1);
		if (watched[0].revents)
			forward(ends[0], type);
		if (watched[1].revents)
			forward(kmsg, FRAME_LOG);
		if (watched[2].revents)
			status = reap(pid);
	}
	kill(-1, SIGKILL);
	forward_all(ends[0], type);
	return status;
}

static void run_shell(void)
{
	pid_t pid = fork();

	if (!pid) {
		setsid();
		execl("/bin/busybox", "cttyhack", "/bin/sh", NULL);
		_exit(127);
	}
	while (pid > 0 && wait(NULL) != pid)
		continue;
}

static void run_command(void)
{
	sigset_t sigchld;
	char text[16];
	int status;

	sigemptyset(&sigchld);
	sigaddset(&sigchld, SIGCHLD);
	sigprocmask(SIG_BLOCK, &sigchld, NULL);
	children = signalfd(-1, &sigchld, SFD_CLOEXEC);
	kmsg = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (children < 0 || kmsg < 0)
		die("/dev/kmsg");
	lseek(kmsg, 0, SEEK_END);
	/* An oops or a panic raises the level again by itself. */
	klogctl(SYSLOG_ACTION_CONSOLE_LEVEL, NULL, 1);

	send_taint();
	status = run_script("/lab/command", FRAME_OUTPUT);
	if (!access("/lab/save", F_OK))
		run_script("/lab/save", FRAME_SAVED);
	forward_all(kmsg, FRAME_LOG);
	send_taint();
	send_frame(FRAME_EXIT, text, snprintf(text, sizeof(text), "%d", status));
	tcdrain(STDOUT_FILENO);
}

static void mount_as(const char *type, const char *path)
{
	if (mount(type, path, type, 0, NULL))
		die(path);
}

/*
 * A new cgroup2 directory lacks the perf_event controller until the root's
 * controllers have changed once, which elsewhere systemd sees to.  A kernel
 * with no controller to change gets the older kind of hierarchy on top.
 */
static void mount_cgroups(void)
{
	char change[64] = "+";
	FILE *offered;
	int fd;

	mount_as("cgroup2", CGROUPS);
	offered = fopen(CGROUPS "/cgroup.controllers", "re");
	fd = open(CGROUPS "/cgroup.subtree_control", O_WRONLY | O_CLOEXEC);
	if (!offered || fd < 0)
		die(CGROUPS);

	if (fscanf(offered, "%62s", change + 1) == 1) {
		if (dprintf(fd, "%s", change) < 0 || dprintf(fd, "-%s", change + 1) < 0)
			die(change);
	} else {
		/* Fails without CGROUP_PERF, which a guest may do without. */
		mount("cgroup", CGROUPS, "cgroup", 0, "perf_event");
	}
	fclose(offered);
	close(fd);
}

int main(void)
{
	mount_as("devtmpfs", "/dev");
	mount_as("proc", "/proc");
	mount_as("sysfs", "/sys");
	mount_as("debugfs", "/sys/kernel/debug");
	mount_as("tracefs", "/sys/kernel/tracing");
	mount_cgroups();
	if (symlink("/proc/self/fd", "/dev/fd") || symlink("fd/0", "/dev/stdin") ||
	    symlink("fd/1", "/dev/stdout") || symlink("fd/2", "/dev/stderr"))
		die("/dev/fd");
	if (chdir("/modules"))
		die("/modules");
	/* As systemd sets them: a large machine takes a descriptor for each of its counters. */
	if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 1024, 524288 }))
		die("setrlimit");
	setenv("PATH", "/usr/bin:/bin:/tests:/bench", 1);
	setenv("HOME", "/root", 1);
	/* Else the loader tries each subset of the CPU's features as a folder: thousands on Z. */
	setenv("LD_HWCAP_MASK", "0", 1);

	if (access("/lab/command", F_OK))
		run_shell();
	else
		run_command();
	/* QEMU ends on a reset, which unlike power-off works on every kernel. */
	return reboot(RB_AUTOBOOT);
}
