# shellcheck shell=dash
# Runs in the emulated machine before the game: a simulated GPIO chip with the header's label.
set -e
modprobe gpio-sim
mountpoint -q /sys/kernel/config || mount -t configfs configfs /sys/kernel/config
cd /sys/kernel/config/gpio-sim
mkdir -p header/bank
echo 28 >header/bank/num_lines
echo pinctrl-bcm2835 >header/bank/label
echo 1 >header/live
ln -s "/sys/devices/platform/$(cat header/dev_name)/$(cat header/bank/chip_name)" /run/pins
# As an SD card does. The virtual disk reads 8 MB ahead, which fills the memory with unused code.
echo 128 >/sys/block/vda/queue/read_ahead_kb
