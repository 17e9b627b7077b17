#include <dlfcn.h>
#include <hwloc.h>

#include <algorithm>
#include <map>
#include <memory>
#include <tuple>

#include "puzzlebench/bench/machine/machine.hpp"
#include "puzzlebench/core/support/error.hpp"

namespace puzzlebench {
namespace {

/// A function of hwloc, which converts to a pointer of its type. The library is opened at first use
/// and not linked, since loading it would slow the start of every command.
class HwlocFunction {
 public:
  explicit HwlocFunction(const char* name) {
    static void* const library = ::dlopen("libhwloc.so.15", RTLD_LAZY);  // This is hwloc 2.
    if (library != nullptr) address_ = ::dlsym(library, name);
    if (address_ == nullptr) {
      throw Error("measuring needs hwloc 2.4 or later: install libhwloc15, or conda's libhwloc");
    }
  }

  template <class Function>
  operator Function*() const {
    return reinterpret_cast<Function*>(address_);
  }

 private:
  void* address_ = nullptr;
};

struct Hwloc {
  decltype(&hwloc_topology_init) init = HwlocFunction("hwloc_topology_init");
  decltype(&hwloc_topology_load) load = HwlocFunction("hwloc_topology_load");
  decltype(&hwloc_topology_destroy) destroy = HwlocFunction("hwloc_topology_destroy");
  decltype(&hwloc_topology_is_thissystem) is_real = HwlocFunction("hwloc_topology_is_thissystem");
  decltype(&hwloc_get_type_depth) depth_of = HwlocFunction("hwloc_get_type_depth");
  decltype(&hwloc_get_obj_by_depth) object_at = HwlocFunction("hwloc_get_obj_by_depth");
  decltype(&hwloc_cpukinds_get_nr) kinds = HwlocFunction("hwloc_cpukinds_get_nr");
  decltype(&hwloc_cpukinds_get_by_cpuset) kind_of = HwlocFunction("hwloc_cpukinds_get_by_cpuset");
};

/// The number of the core or socket that holds an object, if hwloc knows of one.
std::optional<int> number_of(hwloc_obj_type_t type, const hwloc_obj* object) {
  while (object != nullptr && object->type != type) object = object->parent;
  if (object == nullptr) return std::nullopt;
  return static_cast<int>(object->logical_index);
}

}  // namespace

Topology read_topology(const cpu_set_t& allowed) {
  const Hwloc hwloc;
  hwloc_topology_t machine = nullptr;
  if (hwloc.init(&machine) != 0) throw io_error("read", "the machine's topology");
  const std::unique_ptr<hwloc_topology, decltype(hwloc.destroy)> owner(machine, hwloc.destroy);
  if (hwloc.load(machine) != 0) throw io_error("read", "the machine's topology");

  Topology topology{.of_this_machine = hwloc.is_real(machine) != 0};
  const int fastest_kind = hwloc.kinds(machine, 0) - 1;  // hwloc lists the slowest first.
  std::map<int, int> cpus_on_core;
  for (const hwloc_obj* cpu = hwloc.object_at(machine, hwloc.depth_of(machine, HWLOC_OBJ_PU), 0);
       cpu != nullptr; cpu = cpu->next_cousin) {
    if (!CPU_ISSET(cpu->os_index, &allowed)) continue;
    const int core = number_of(HWLOC_OBJ_CORE, cpu).value_or(static_cast<int>(cpu->logical_index));
    const int kind = hwloc.kind_of(machine, cpu->cpuset, 0);
    topology.cpus.push_back({.id = static_cast<int>(cpu->os_index),
                             .core = core,
                             .socket = number_of(HWLOC_OBJ_PACKAGE, cpu).value_or(0),
                             .kind = kind < 0 ? 0 : fastest_kind - kind,
                             .sibling = cpus_on_core[core]++});
  }
  std::ranges::sort(topology.cpus, {}, [](const LogicalCpu& cpu) {
    return std::tuple(cpu.sibling, cpu.kind, cpu.socket, cpu.core);
  });
  return topology;
}

}  // namespace puzzlebench
