/* Stands in for the kernel's side of the Pi 3's GPU, so that Mesa's real vc4 driver can run.
 *
 * Preloaded, it offers one device whose jobs finish at once and draw nothing. Its node is
 * /dev/zero, so that mapping a buffer gives fresh memory.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>
#include <vc4_drm.h>

#define MOST_BUFFERS 65536

/* Read by the benchmark. */
long vc4_jobs, vc4_bytes, vc4_peak_bytes;

static unsigned sizes[MOST_BUFFERS];
static char spare[MOST_BUFFERS]; /* Mesa has told the kernel that it may take the buffer back. */
static char *nodes[DRM_NODE_MAX] = {"/dev/zero", "/dev/zero", "/dev/zero"};
static char *compatible[] = {"brcm,bcm2835-vc4", NULL};
static drmPlatformBusInfo bus = {"/soc/gpu"};
static drmPlatformDeviceInfo info = {compatible};
static drmDevice device = {
    nodes, 1 << DRM_NODE_RENDER, DRM_BUS_PLATFORM, {.platform = &bus}, {.platform = &info},
};

int drmGetDevices2(uint32_t flags, drmDevicePtr found[], int most)
{
    if (found)
        found[0] = &device;
    return 1;
}

int drmGetDevice2(int file, uint32_t flags, drmDevicePtr *found)
{
    *found = &device;
    return 0;
}

void drmFreeDevice(drmDevicePtr *found) {}
void drmFreeDevices(drmDevicePtr found[], int count) {}
int drmGetNodeTypeFromFd(int file) { return DRM_NODE_RENDER; }

static void name(char *text, __kernel_size_t *length)
{
    if (text)
        memcpy(text, "vc4", 3);
    *length = 3;
}

static int set_spare(__u32 handle, char is_spare)
{
    vc4_bytes += (long)sizes[handle] * (spare[handle] - is_spare);
    spare[handle] = is_spare;
    if (vc4_bytes > vc4_peak_bytes)
        vc4_peak_bytes = vc4_bytes;
    return 0;
}

static int create(unsigned size, __u32 *handle)
{
    for (*handle = 1; sizes[*handle]; ++*handle)
        ;
    sizes[*handle] = size;
    spare[*handle] = 1;
    return set_spare(*handle, 0);
}

int ioctl(int file, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *data = va_arg(arguments, void *);
    va_end(arguments);
    if (_IOC_TYPE(request) != DRM_IOCTL_BASE)
        return syscall(SYS_ioctl, file, request, data);

    struct drm_version *version = data;
    struct drm_vc4_get_param *param = data;
    struct drm_vc4_create_bo *buffer = data;
    struct drm_vc4_create_shader_bo *shader = data;
    struct drm_vc4_gem_madvise *advice = data;
    struct drm_gem_close *closed = data;
    switch ((unsigned)request) {
    case DRM_IOCTL_VERSION:
        name(version->name, &version->name_len);
        name(version->date, &version->date_len);
        name(version->desc, &version->desc_len);
        return 0;
    case DRM_IOCTL_VC4_GET_PARAM: /* V3D 2.1, with every optional feature. */
        param->value = param->param == DRM_VC4_PARAM_V3D_IDENT0 ? 2 << 24 : 1;
        return 0;
    case DRM_IOCTL_VC4_CREATE_BO:
        return create(buffer->size, &buffer->handle);
    case DRM_IOCTL_VC4_CREATE_SHADER_BO:
        return create(shader->size, &shader->handle);
    case DRM_IOCTL_GEM_CLOSE:
        set_spare(closed->handle, 1);
        sizes[closed->handle] = 0;
        return 0;
    case DRM_IOCTL_VC4_GEM_MADVISE:
        advice->retained = 1;
        return set_spare(advice->handle, advice->madv == VC4_MADV_DONTNEED);
    case DRM_IOCTL_VC4_SUBMIT_CL:
        ((struct drm_vc4_submit_cl *)data)->seqno = ++vc4_jobs;
        return 0;
    case DRM_IOCTL_VC4_MMAP_BO:
    case DRM_IOCTL_VC4_WAIT_BO:
    case DRM_IOCTL_VC4_WAIT_SEQNO:
    case DRM_IOCTL_VC4_SET_TILING:
    case DRM_IOCTL_VC4_LABEL_BO:
        return 0;
    }
    errno = EINVAL;
    return -1;
}
