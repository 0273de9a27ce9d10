"""Configures lit. CMake's lit.site.cfg.py sets the paths, then loads this file."""

import os
import pathlib
import subprocess

import lit.formats

config = globals()["config"]

config.name = "amdgpu-fixup"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test"]
config.excludes = ["Inputs", "tools"]
tests = pathlib.Path(__file__).parent
config.test_source_root = str(tests)

config.environment["PATH"] = os.pathsep.join(
    [config.build_folder, str(tests / "tools"), config.llvm_tools, os.environ["PATH"]]
)
config.environment["PYTHONPATH"] = str(tests / "tools")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["LC_ALL"] = "C.UTF-8"
config.environment["LLVM_MAJOR"] = str(config.llvm_major)
config.environment["UPDATE_GOLDEN"] = os.environ.get("UPDATE_GOLDEN", "")

config.substitutions.append(("%root", str(tests.parent)))
config.substitutions.append(("%build", config.build_folder))

config.available_features.add(f"llvm{config.llvm_major}")
mock_setting = "unshare -rm mount --bind /dev/null /proc/sys/vm/overcommit_memory"
if subprocess.run(mock_setting, shell=True, capture_output=True).returncode == 0:
    config.available_features.add("namespaces")
if config.sanitized:
    config.available_features.add("sanitized")
