/// \file
/// All of cleat but `<cleat/algorithm.hpp>`, `<cleat/external.hpp>`, `<cleat/gl.hpp>` and `<cleat/tune.hpp>`.
#pragma once

#include <cleat/memory/buffer.hpp>
#include <cleat/memory/pinned.hpp>
#include <cleat/memory/pool.hpp>
#include <cleat/memory/stream.hpp>
#include <cleat/program/build_all.hpp>
#include <cleat/program/image_arguments.hpp>
#include <cleat/program/kernel.hpp>
#include <cleat/program/link.hpp>
#include <cleat/program/svm_argument.hpp>
#include <cleat/program/tuned.hpp>
#include <cleat/program/typed_kernel.hpp>
#include <cleat/runtime/user_event.hpp>
#include <cleat/select/best_device.hpp>
#include <cleat/select/measure.hpp>
#include <cleat/select/report.hpp>
#include <cleat/select/survey_devices.hpp>
#include <cleat/workspace/array.hpp>
#include <cleat/workspace/host_argument.hpp>
#include <cleat/workspace/platform_workspaces.hpp>
#include <cleat/workspace/preview.hpp>
#include <cleat/workspace/process_workspace.hpp>
