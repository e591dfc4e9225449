"""The network and the mounts, through the kernel's own counters. eth0 and eth1 are joined only to each other."""
import json

import pytest
from pytest import approx

from soaktop import one_user

PACKET_BYTES = 1442  # of a ping with 1400 bytes of data


@pytest.fixture
def ports(virt):
    virt.sh("ip addr add 192.0.2.1/24 dev eth0; ip link set eth0 up && ip link set eth1 up")
    yield
    virt.request("set_link", name="near", up=True)


@one_user
def test_the_rates_add_up_to_what_was_sent(virt, soaktop, ports):
    job = soaktop.log()
    job.value_of("net.tx[eth0]")
    virt.run("arp -s 192.0.2.2 $(cat /sys/class/net/eth1/address); ping -q -c 200 -i 0.01 -s 1400 -W 1 192.0.2.2")
    job.let_run(4)
    job.stop()
    times = [row[0] for row in map(json.loads, virt.sh("cat job.jsonl").splitlines()) if isinstance(row, list)]
    for series in "net.tx[eth0]", "net.rx[eth1]":
        kilobytes = sum((sample.get(series) or 0) * (end - start)
                        for sample, start, end in zip(job.samples[1:], times, times[1:]))
        assert kilobytes == approx(200 * PACKET_BYTES / 1000, rel=0.3), series
    assert job.values["net.errors[eth0]"] == 0 and "net.rx[lo]" not in job.values


def test_a_link_has_a_speed_until_it_drops(virt, soaktop, ports):
    job = soaktop.log()
    job.expect_value("net.speed[eth0]", 100)
    assert job.values["net.speed[eth1]"] is None, "its driver says -1"
    virt.request("set_link", name="near", up=False)
    job.expect_event("carrier-lost", "eth0")
    job.expect_value("net.up[eth0]", 0)
    assert job.values["net.speed[eth0]"] is None
    assert job.values["net.carrier_drops[eth0]"] == int(virt.sh("cat /sys/class/net/eth0/carrier_down_count"))


@one_user
def test_a_mount_that_hangs_stalls_nothing(virt, soaktop):
    """A FUSE mount that nobody serves never answers, like a lost NFS server."""
    virt.sh("mkdir -p /hung; exec 7<>/dev/fuse; mount -t fuse -o fd=7,rootmode=40000,user_id=0,group_id=0 none /hung"
            " || exit; sleep 600 >/dev/null 2>&1 & echo $! >holder.pid")
    try:
        assert virt.run("timeout -s KILL 2 stat -f /hung").status != 0
        facts, values, _ = soaktop.status("loadavg[1m]")
        assert "probe.problem[file-systems]" not in facts and "fs.used[/hung]" not in values
    finally:
        virt.sh("kill $(cat holder.pid); umount -l /hung")
