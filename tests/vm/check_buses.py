"""USB, PCIe and storage, through the kernel's own drivers."""
from pytest import approx

from emulator import wait_until
from machines import NOISY, NOISY_PORT, SPARE_SLOT, SSD, SSD_PORT
from soaktop import failed_checks, one_user


def test_the_usb_tree(virt, soaktop):
    facts, values, codes = soaktop.status("usb.declared")
    assert facts["usb.source"] == "libusb"
    assert [values[f"usb.speed[{port}]"] for port in ("2-1", "2-2", "1-3", "1-3.1")] == [5000, 5000, 12, 12]
    assert [facts[f"usb.driver[{port}]"] for port in ("2-1", "2-2")] == ["usb-storage", "uas"]
    assert [facts[f"usb.offers_uas[{port}]"] for port in ("2-1", "2-2")] == ["no", "yes"]
    assert facts["usb.name[1-3.1]"] == "QEMU USB Keyboard"
    assert f"{values['usb.declared[1-3.1]']:g}mA" == virt.sh("cat /sys/bus/usb/devices/1-3.1/bMaxPower")
    assert (facts["usb.kind[1-3]"], facts["usb.fed_by[1-3.1]"]) == ("powered-hub", "hub")
    assert values["usb.declared_on_hubs"] == values["usb.declared[1-3.1]"] > 0
    assert values["usb.over_current"] == 0
    assert not {code for code in codes if code.startswith("usb-")}


def test_a_usb_disk_comes_and_goes(virt, soaktop):
    job = soaktop.log()
    virt.request("device_add", driver="usb-storage", id="loose", port="3.2", drive="loose")
    try:
        job.expect_event("device-added", "disk:sdc")
        job.expect_fact("usb.driver[1-3.2]", "usb-storage")
        job.expect_value("usb.speed[1-3.2]", 12)
        assert (job.facts["usb.source"], job.facts["disk.link[sdc]"]) == ("libusb", "1-3.2")
    finally:
        virt.request("device_del", id="loose")
    job.expect_event("device-removed", "usb:1-3.2")
    job.expect_event("device-removed", "disk:sdc")
    job.expect_value("usb.speed[1-3.2]", None)
    assert job.facts["usb.name[1-3.2]"] == job.facts["disk.bus[sdc]"] == ""
    assert sorted(job.subjects("device-added")) == sorted(job.subjects("device-removed")) == ["disk:sdc", "usb:1-3.2"]


@one_user
def test_a_usb_disk_that_is_pulled_fails_the_test(virt, soaktop):
    virt.request("device_add", driver="usb-storage", id="loose", port="3.2", drive="loose")
    try:
        virt.wait_for_file("/sys/block/sdc")
        job = soaktop.soak()
        job.expect_fact("disk.link[sdc]", "1-3.2")
    finally:
        virt.request("device_del", id="loose")
    job.expect_event("device-removed", "disk:sdc")
    result = job.stop()
    assert result.status == 1 and "sdc" in failed_checks(result)["devices"], result


def test_nvme_and_its_link(soaktop):
    facts, values, codes = soaktop.status(f"pcie.gen[{SSD}]", "temp[nvme0]")
    assert "NVM Express" in facts[f"pcie.name[{SSD}]"]
    assert (facts[f"pcie.kind[{SSD}]"], facts[f"pcie.port[{SSD}]"]) == ("storage", SSD_PORT)
    assert (values[f"pcie.gen[{SSD}]"], values[f"pcie.width[{SSD}]"]) == (1, 1)
    assert [int(facts[f"pcie.{limit}[{SSD}]"]) for limit in ("max_gen", "port_max_gen", "port_max_width")] == [1, 3, 4]
    assert "pcie-degraded" not in codes, "the port could go faster, but the drive cannot"
    assert (facts["disk.bus[nvme0n1]"], facts["disk.link[nvme0n1]"]) == ("pcie", SSD)
    assert (facts["disk.sensor[nvme0n1]"], values["temp[nvme0]"]) == ("nvme0", approx(49.85))


def test_injected_link_errors_at_both_ends(virt, soaktop):
    job = soaktop.log()
    at_device, at_port = f"pcie.errors[{NOISY}]", f"pcie.port_errors[{NOISY}]"
    before = {series: job.value_of(series) for series in (at_device, at_port)}
    assert not job.subjects("link-errors"), "old errors are no news"
    virt.inject_link_error(NOISY)
    job.expect_value(at_device, before[at_device] + 1)
    virt.inject_link_error(NOISY_PORT)
    job.expect_value(at_port, before[at_port] + 1)
    job.expect_event("link-errors", NOISY)
    assert job.value_of(f"pcie.uncorrected[{NOISY}]") == job.value_of(f"pcie.port_errors[{SSD}]") == 0
    job.stop()
    assert "pcie-errors" in soaktop.status(at_port)[2]


def test_a_pcie_device_comes_and_goes(virt, soaktop):
    job = soaktop.log()
    virt.request("device_add", driver="virtio-rng-pci", id="card", bus="spare")
    try:
        job.expect_event("device-added", f"pcie:{SPARE_SLOT}")
        job.expect_value(f"pcie.gen[{SPARE_SLOT}]", 1)
        assert "RNG" in job.facts[f"pcie.name[{SPARE_SLOT}]"]
    finally:
        # QEMU refuses while the slot's light still blinks.
        wait_until(lambda: virt.try_request("device_del", id="card"), "the slot to be ready")
    job.expect_event("device-removed", f"pcie:{SPARE_SLOT}")
    job.expect_value(f"pcie.gen[{SPARE_SLOT}]", None)
    wait_until(lambda: not virt.try_request("qom-list", path="/machine/peripheral/card"), "the slot to be free")


def test_the_sd_card(virt, soaktop):
    facts, values, _ = soaktop.status()
    assert (facts["disk.bus[mmcblk0]"], facts["disk.model[mmcblk0]"]) == ("sd", "QEMU!")
    assert (facts["disk.maker[mmcblk0]"], float(facts["disk.size_gb[mmcblk0]"])) == ("maker 0xaa", 1.1)
    assert facts.get("disk.bus_mode[mmcblk0]") == ("high speed" if soaktop.user == "root" else None)
    assert virt.sh("cat /sys/block/mmcblk0/device/cid") not in str(facts)
    assert {series for series in values if series.startswith("disk.read[")} == \
        {f"disk.read[{disk}]" for disk in ("mmcblk0", "nvme0n1", "sda", "sdb")}


def test_reading_shows_on_that_disk_alone(virt, soaktop):
    job = soaktop.log()
    job.expect_value("disk.read[nvme0n1]", 0)

    def shows_reading():
        virt.sh("dd if=/dev/nvme0n1 of=/dev/null bs=64k count=16 iflag=direct")
        return any(sample.get("disk.read[nvme0n1]") for sample in job.samples)
    job.expect(shows_reading, "a rate of reading")
    sample = max(job.samples, key=lambda sample: sample.get("disk.read[nvme0n1]") or 0)
    assert sample["disk.read[nvme0n1]"] == approx(sample["disk.read_iops[nvme0n1]"] * 0.065536, abs=0.04)
    assert not any(sample.get("disk.write[nvme0n1]") or sample.get("disk.read[mmcblk0]") for sample in job.samples)


def test_a_capture_gives_the_same_devices(virt, soaktop):
    virt.sh("rm -rf captured")
    assert soaktop.run("capture captured").status == 0
    assert virt.run("find captured -type f | xargs grep -l SECRET").out == ""

    def devices(options):
        facts, values, codes = soaktop.status("usb.declared", f"pcie.gen[{SSD}]", options=options)
        return codes, {key: value for key, value in (facts | values).items() if key != "usb.source"
                       and (key.startswith(("pcie.", "usb.")) or key in facts and key.startswith("disk."))}
    assert devices("--sysroot captured") == devices("")
