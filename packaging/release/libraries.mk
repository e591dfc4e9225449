# Builds the libraries above musl into ./root, for one target. The caller sets CC, AR, SOURCES and CURSES.
# Their own configure scripts would take longer than all the compiling, to find what is the same on every target.

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
# A function that musl does not declare would link all the same, and have the pointer that it returns cut to an int.
CFLAGS := -Os -Werror=implicit-function-declaration -Werror=int-conversion -Werror=incompatible-pointer-types
.DELETE_ON_ERROR:
.SECONDARY:

# upstream_version SOURCE_PACKAGE
upstream_version = $(shell sed -E 's/.*\(([0-9]+:)?(.*really)?([0-9.]*[0-9]).*\).*/\3/; q' \
    $(SOURCES)/$1/debian/changelog)

# library NAME, NAME FOR PKG-CONFIG, SOURCE PACKAGE, FOLDER, FILES WITHOUT .c, FLAGS
define library
all: root/lib/lib$1.a root/lib/pkgconfig/$2.pc
root/lib/lib$1.a: $(patsubst %,objects/$1/%.o,$5)
	rm -f $$@ && $(AR) rcs $$@ $$^
objects/$1/%.o: $(SOURCES)/$3/$4/%.c $(HERE)libraries.mk | headers
	mkdir -p $$(@D) && $(CC) $(CFLAGS) $6 -MMD -c $$< -o $$@
root/lib/pkgconfig/$2.pc:
	mkdir -p $$(@D)
	printf '%s\n' 'Name: $2' 'Description:' 'Version: $(call upstream_version,$3)' \
	    'Libs: -L$(CURDIR)/root/lib -l$1' >$$@
-include $(patsubst %,objects/$1/%.d,$5)
endef

# header NAME, ORIGINAL
define header
headers: root/include/$1
root/include/$1: $2
	install -D -m 644 $$< $$@
endef

.PHONY: all headers
all:

$(eval $(call header,libaio.h,$(SOURCES)/libaio/src/libaio.h))
$(eval $(call library,aio,libaio,libaio,src,io_destroy io_getevents io_setup io_submit raw_syscall,))

$(eval $(call header,gpiod.h,$(SOURCES)/libgpiod/include/gpiod.h))
$(eval $(call library,gpiod,libgpiod,libgpiod,lib,core helpers iter,-D_GNU_SOURCE -include libgen.h))

$(eval $(call header,ini.h,$(SOURCES)/libinih/ini.h))
$(eval $(call library,inih,inih,libinih,.,ini,))

$(eval $(call header,jansson.h,$(SOURCES)/jansson/src/jansson.h))
headers: root/include/jansson_config.h
root/include/jansson_config.h: $(SOURCES)/jansson/src/jansson_config.h.in
	sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' $< >$@
$(eval $(call library,jansson,jansson,jansson,src,\
    dump error hashtable hashtable_seed load memory pack_unpack strbuffer strconv utf value,\
    -DHAVE_CONFIG_H -I$(HERE)config/jansson))

$(foreach name,header.h pci.h types.h,$(eval $(call header,pci/$(name),$(SOURCES)/pciutils/lib/$(name))))
$(eval $(call header,pci/config.h,$(HERE)config/libpci/config.h))
$(eval $(call library,pci,libpci,pciutils,lib,\
    access caps generic init names names-cache names-hash names-hwdb names-net names-parse params sysfs,\
    -I$(HERE)config/libpci -include libgen.h))

$(eval $(call header,libusb.h,$(SOURCES)/libusb-1.0/libusb/libusb.h))
$(eval $(call library,usb-1.0,libusb-1.0,libusb-1.0,libusb,\
    core descriptor hotplug io sync os/events_posix os/linux_netlink os/linux_usbfs os/threads_posix,\
    -I$(HERE)config/libusb -I$(SOURCES)/libusb-1.0/libusb))

$(eval $(call header,yaml.h,$(SOURCES)/libyaml/include/yaml.h))
YAML_VERSION := $(subst ., ,$(call upstream_version,libyaml))
$(eval $(call library,yaml,yaml-0.1,libyaml,src,api parser reader scanner,\
    -DYAML_VERSION_STRING='"$(call upstream_version,libyaml)"' \
    $(join $(patsubst %,-DYAML_VERSION_%=,MAJOR MINOR PATCH),$(YAML_VERSION))))

# Reading a long recording spends much of its time here, so it is built for speed.
$(foreach name,zconf.h zlib.h,$(eval $(call header,$(name),$(SOURCES)/zlib/$(name))))
$(eval $(call library,z,zlib,zlib,.,\
    adler32 crc32 deflate gzclose gzlib gzread gzwrite inffast inflate inftrees trees zutil,\
    -O2 -DHAVE_UNISTD_H))

# CURSES is a configured build folder. Its Makefile knows the files, some of which it has generated.
$(foreach name,curses.h ncurses_dll.h term.h unctrl.h,$(eval $(call header,$(name),$(CURSES)/include/$(name))))
CURSES_FILES := $(shell $(MAKE) -s --no-print-directory -C $(CURSES)/ncurses \
    --eval 'files: ; @echo $$(basename $$(notdir $$(NORMAL_OBJS)))' files)
CURSES_FLAGS := -DHAVE_CONFIG_H -DBUILDING_NCURSES -DNCURSES_STATIC -DNDEBUG -D_GNU_SOURCE \
    $(foreach folder,ncurses include,-I$(CURSES)/$(folder) -I$(SOURCES)/ncurses/$(folder))
vpath %.c $(CURSES)/ncurses $(addprefix $(SOURCES)/ncurses/ncurses/,base tinfo trace tty widechar)
$(eval $(call library,ncursesw,ncursesw,ncurses,none,$(CURSES_FILES),))
objects/ncursesw/%.o: %.c $(HERE)libraries.mk | headers
	mkdir -p $(@D) && $(CC) $(CFLAGS) $(CURSES_FLAGS) -MMD -c $< -o $@
