# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# lab: --arch ppc64le
# The rows of the table in Documentation/hv_gpci.md.

two=hv_gpci/request=0x20,offset=16,length=8,partition_id=2/
three=hv_gpci/request=0x20,offset=16,length=8,partition_id=3/

start() {
	modprobe fwpmu_sim frozen=1
	modprobe "$DRIVERS"_hv_gpci
	fwpmu sim set $two 5000000
	fwpmu sim set $three 5007000
}

row_absent() {
	start
	echo 2 >"$SIM/hv_24x7/delete"
	events <<-END
		open a $two
		fwpmu sim add $three 1000
		read a
	END
}

row_deleted() {
	start
	events <<-END
		open a $two
		echo 2 >$SIM/hv_24x7/delete
		read a
	END
}

row_last_deleted() {
	start
	events <<-END
		open a $three
		echo 3 >$SIM/hv_24x7/delete
		read a
	END
}

row_failed_read() {
	start
	perf stat -a -x, -e $two sh -c "fwpmu sim add $two 1000; fwpmu sim fail hv_gpci 1" 2>&1 | cut -d, -f1
}

row_failed_start() {
	start
	events <<-END
		open a $two disabled
		fwpmu sim fail hv_gpci 1
		enable a
		read a
	END
}

row_privilege() {
	start
	events <<-END
		open a $two
		echo 0 >$SIM/hv_24x7/privileged
		read a
	END
}

row_made_anew() {
	start
	events <<-END
		open a $two
		echo 2 >$SIM/hv_24x7/delete
		echo 2 >$SIM/hv_24x7/start
		read a
	END
}

row_migration() {
	start
	events <<-END
		open a $two
		echo higher >$SIM/hv_24x7/migrate
		read a
	END
}

row_short_field() {
	start
	fwpmu sim set $two 65000
	events <<-END
		open a hv_gpci/request=0x20,offset=22,length=2,partition_id=2/
		fwpmu sim add $two 1000
		read a
	END
}

row_own_processor() {
	start
	echo wandering >"$SIM/hv_gpci/quirks"
	fwpmu sim set hv_gpci/request=0x10,starting_index=0/ 0
	fwpmu sim set hv_gpci/request=0x10,starting_index=1/ 7000
	events <<-END | sed 's/^[1-9].*/a jump/'
		open a hv_gpci/request=0x10,length=8,starting_index=0xffffffff/
		read a
	END
}

row_single_read() {
	start
	echo 3600000 >/sys/module/fwpmu_hv_gpci/parameters/read_ahead_ms
	events <<-END
		open a $two
		open b $three
		read a
		fwpmu sim add $three 5
		read b
	END
}

row_group_calls() {
	start
	events <<-END >/dev/null
		open a $two group disabled
		$(seq 5 | sed 's|.*|open b hv_gpci/request=0x20,offset=8,length=8,partition_id=3/ in=a|')
		enable a
		fwpmu sim calls hv_gpci >/tmp/before
		read a
		fwpmu sim calls hv_gpci >/tmp/after
	END
	echo $(($(cat /tmp/after) - $(cat /tmp/before)))
}

row_past_the_reply() {
	start
	echo try hv_gpci/request=0x20,offset=1000,length=8,partition_id=2/ | events
}

row_writing() {
	start
	echo 6 >"$SIM/hv_gpci/version"
	echo lab >"$SIM/hv_gpci/quirks"
	echo try hv_gpci/request=0x80001000,length=8/ | events >/dev/null
	cat "$SIM/hv_gpci/writes"
}

row_new_request() {
	start
	echo new-request >"$SIM/hv_gpci/quirks"
	echo try hv_gpci/request=0x110,length=8/ | events
}

row_old_events() {
	modprobe fwpmu_sim cores=100
	echo 6 >"$SIM/hv_gpci/version"
	modprobe "$DRIVERS"_hv_gpci
	find "$PMUS/hv_gpci/events" -type f | wc -l
}

row_more_files() {
	start
	(cd "$PMUS/hv_gpci" && ls -d firmware fwpmu) || echo none
}
