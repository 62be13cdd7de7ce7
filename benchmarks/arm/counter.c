/* A QEMU plugin that counts the guest's instructions into a file, which the guest maps to read the count.
 *
 *     qemu-aarch64 -plugin counter.so,count=PATH ...
 */
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

/* Debian packages neither plugins nor qemu-plugin.h, so the three calls that we need are declared here. */
struct block;
size_t qemu_plugin_tb_n_insns(const struct block *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int flags, void *);

int qemu_plugin_version = 1;

static uint64_t *count; /* not atomic: the guest computes on one thread */

static void on_run(unsigned cpu, void *length)
{
    *count += (uintptr_t)length;
}

static void on_translation(uint64_t id, struct block *block)
{
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_run, 0, (void *)qemu_plugin_tb_n_insns(block));
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    const char option[] = "count=";
    if (argc != 1 || strncmp(argv[0], option, strlen(option)))
        return -1;
    int file = open(argv[0] + strlen(option), O_RDWR);
    count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (count == MAP_FAILED)
        return -1;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
