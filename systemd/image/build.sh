#!/bin/bash
# Builds the card image, without root: bash systemd/image/build.sh [FOLDER]
# It writes FOLDER/slapjack-pi.img.xz (default: dist/) and its cache, and nothing else.
set -euo pipefail
umask 022
export PATH=$PATH:/usr/sbin:/sbin

here=$(cd "$(dirname "$0")" && pwd)
out=$(realpath -m "${1:-$here/../../dist}")
cache=$(realpath -m "${SLAPJACK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/slapjack-pi}")
suite=trixie
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
needed_gb=8

# The package's dependencies without their versions, and what a bare system adds to them.
packages=$(sed -n 's/^Depends: //p' "$here/../debian/control" | sed 's/ ([^)]*)//g; s/ //g')
packages+=,alsa-utils,dbus,e2fsprogs,gpiod,kmod,mawk,mount,python3-libgpiod,systemd-sysv
# What the initramfs needs to read the card on a Pi 3 or Zero 2 W, a Pi 4, a Pi 5, and in QEMU.
card_modules=(ext4 bcm2835 sdhci-iproc gpio-regulator fixed sdhci-brcmstb gpio-brcmstb
    pinctrl-brcmstb-bcm2712 virtio_blk)

step() { printf '\n[%2d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"; }
fail() { echo "$*" >&2 && exit 2; }
fingerprint() { sha256sum | cut -c1-12; }

check_host() {
    local pair missing=()
    for pair in mmdebstrap genimage fakeroot cpio gpg qemu-system-aarch64:qemu-system-arm \
        dpkg-deb:dpkg depmod:kmod mke2fs:e2fsprogs mkdosfs:dosfstools mcopy:mtools xz:xz-utils \
        fdtput:device-tree-compiler; do
        command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    [ -f $keyring ] || missing+=(debian-archive-keyring)
    [ ${#missing[@]} = 0 ] || fail "Some tools are missing. On Debian or Ubuntu, run:
  sudo apt install ${missing[*]}"
    [[ $cache =~ ^[[:alnum:]/._-]+$ ]] ||
        fail "The tools cannot work in $cache. Set SLAPJACK_CACHE to a path of letters and digits."
    mkdir -p "$cache" "$out"
    [ "$(df --output=avail -BG "$cache" | tr -dc 0-9)" -ge $needed_gb ] ||
        fail "$cache needs $needed_gb GB free. Set SLAPJACK_CACHE to a folder that has."
}

# extract FOLDER OPTION...: unpacks Debian's arm64 packages, and runs none of their scripts.
extract() {
    # shellcheck disable=SC2016
    fakeroot mmdebstrap --mode=chrootless --variant=extract --arch=arm64 --keyring=$keyring \
        --components=main,non-free-firmware \
        --setup-hook='for d in bin lib sbin; do mkdir -p "$1/usr/$d" && ln -s usr/$d "$1"; done' \
        "${@:2}" $suite "$1"
}

# in_machine DISK SCRIPT [FILE...]: runs a script on an emulated ARM machine, with DISK as its
# root and the files in its working directory.
in_machine() {
    tar -cf "$work/job.tar" --owner=0 --group=0 --mode=go=u-w -C "$here" "${@:2}"
    local job="mount -t tmpfs tmpfs /run; cd /run; tar -xf /dev/vdb && sh -e $2 && sync &&"
    job+=" echo FINISHED; echo o >/proc/sysrq-trigger; sleep 60"
    qemu-system-aarch64 -M virt -cpu cortex-a53 -smp 2 -m 2G -nic none -no-reboot \
        -display none -serial stdio -monitor none \
        -drive "file=$1,format=raw,if=virtio,cache=unsafe" \
        -drive "file=$work/job.tar,format=raw,if=virtio,readonly=on" \
        -kernel "$kernel/boot/kernel8.img" -initrd "$kernel/boot/initramfs8" \
        -append "quiet panic=-1 mitigations=off root=/dev/vda rw init=/bin/sh -- -c \"$job\"" \
        </dev/null | tee "$cache/machine.log"
    grep -q ^FINISHED "$cache/machine.log" || fail "$2 failed; the cause is above."
    # A root cannot be unmounted, so this marks it clean. Status 1 means that it did.
    e2fsck -fy "$1" >>"$cache/machine.log" 2>&1 || [ $? = 1 ]
}

# The kernel's modules, and the boot partition's files that come from Debian.
make_kernel() {
    local tree=$work/kernel made=$work/made modules version path number
    # Only the backports kernel has the Pi 5's drivers. Naming tiny-initramfs keeps a larger
    # generator from being fetched with it.
    extract "$tree" --include=linux-image-arm64/$suite-backports \
        --include=raspi-firmware,busybox-static,tiny-initramfs --setup-hook="sed -n \
        's/ $suite / $suite-backports /p' \"\$1/etc/apt/sources.list\" \
        >\"\$1/etc/apt/sources.list.d/backports.list\""
    version=$(ls "$tree/usr/lib/modules")
    modules=$made/system/usr/lib/modules/$version
    mkdir -p "$made/boot" "$modules" "$made/system/usr/share/doc"
    cp -r "$tree"/usr/share/doc/{linux-*,raspi-firmware,busybox-static} "$made/system/usr/share/doc"

    cp "$tree"/usr/lib/raspi-firmware/{bootcode.bin,start{,4}.elf,fixup{,4}.dat} "$made/boot"
    cp "$tree/usr/share/doc/raspi-firmware/copyright" "$made/boot/LICENCE.firmware"
    cp "$tree/usr/lib/linux-image-$version"/broadcom/bcm*-rpi-{3,4,5,zero}*.dtb "$made/boot"
    # The firmware's name for the tree of a Pi 5 with the later chip.
    cp "$made"/boot/{bcm2712-d,bcm2712d0}-rpi-5-b.dtb
    gzip -n <"$(find "$tree" -type f -name 'vmlinuz*')" >"$made/boot/kernel8.img"

    mv "$tree/usr/lib/modules/$version"/{kernel,modules.*} "$modules"
    # With no driver for one, the box cannot be on a network.
    rm -r "$modules"/kernel/drivers/{net,bluetooth,infiniband}
    ln -s usr/lib "$made/system/lib"
    depmod -b "$made/system" "$version"

    mkdir -p "$work"/initramfs/{bin,modules,dev,proc,sys,root}
    cp "$tree/usr/bin/busybox" "$work/initramfs/bin"
    install "$here/init" "$work/initramfs"
    modprobe -d "$made/system" -S "$version" -C /dev/null --show-depends -a "${card_modules[@]}" |
        awk '$1 == "insmod" && !seen[$2]++ { print 100 + NR, $2 }' | while read -r number path; do
        xz -dc "$path" >"$work/initramfs/modules/$number-$(basename "$path" .xz)"
    done
    (cd "$work/initramfs" && find . | cpio --quiet -o -H newc -R 0:0) |
        gzip -n >"$made/boot/initramfs8"
    rm "$made/system/lib"
    mv "$made" "$kernel"
}

# A file system with Debian installed on it, and everything that the game depends on.
make_debian() {
    extract "$work/debian" --include='?essential' --include="$packages" \
        --extract-hook="mkdir \"\$1/debs\" && cp \"\$1\"/var/cache/apt/archives/*.deb \"\$1/debs\""
    fakeroot sh -e "$here/unpack-debian.sh" "$work/debian" "$work/ext4"
    in_machine "$work/ext4" install-debian.sh
    mv "$work/ext4" "$debian"
}

make_system() {
    cp --sparse=always "$debian" "$work/system.ext4"
    mv "$(sh "$here/../build-deb.sh" "$work")" "$work/game.deb"
    in_machine "$work/system.ext4" install-game.sh root -C "$work" game.deb -C "$kernel" system
    resize2fs -M "$work/system.ext4" >/dev/null
    # Discarding the free blocks keeps deleted files out of the download.
    e2fsck -fp -E discard "$work/system.ext4"
    tune2fs -O read-only "$work/system.ext4" >/dev/null
}

make_card() {
    cp -r "$kernel/boot" "$work/boot"
    cp "$here"/boot/* "$work/boot"
    # A Pi 3 or Zero 2 W keeps its textures in this pool, which is 64 MB in Linux's device trees.
    for tree in "$work"/boot/bcm2837-*.dtb; do
        fdtput -t u "$tree" /reserved-memory/linux,cma size $((128 << 20))
    done
    debugfs -R "cat /boot/firmware/slapjack.toml" "$work/system.ext4" >"$work/boot/slapjack.toml"
    mke2fs -q -t ext4 -L slapjack-state "$work/state.ext4" 256M
    genimage --config "$here/genimage.cfg" --loglevel 0 --rootpath "$work/boot" \
        --tmppath "$work/genimage" --inputpath "$work" --outputpath "$work"
    xz -T0 -0 -vc "$work/slapjack-pi.img" >"$work/slapjack-pi.img.xz"
    mv "$work/slapjack-pi.img.xz" "$out"
}

check_host
work=$(mktemp -d "$cache/work.XXXXXX")
trap 'rm -rf "$work"' EXIT
export TMPDIR=$work
kernel=$cache/kernel-$({ cat "$here/init" && declare -f make_kernel &&
    echo "$suite ${card_modules[*]}"; } | fingerprint)
debian=$cache/debian-$({ cat "$here"/*-debian.sh && echo "$suite $packages"; } | fingerprint)

step "1 of 4: the kernel and firmware (kept in $cache)"
[ -e "$kernel" ] || { rm -rf "$cache"/kernel-* && make_kernel; }
step "2 of 4: Debian, installed under emulation (slow, and kept there too)"
[ -e "$debian" ] || { rm -f "$cache"/debian-* && make_debian; }
step "3 of 4: the game"
make_system
step "4 of 4: the card"
make_card
step "Flash $out/slapjack-pi.img.xz ($(($(stat -c %s "$out/slapjack-pi.img.xz") / 1000000)) MB)."
