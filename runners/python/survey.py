"""Says where this Python and its packages are, so that a sandbox can show those and nothing else."""

import json
import os
import pkgutil
import site
import sys
import sysconfig

sites = site.getsitepackages() + [site.getusersitepackages()]
libraries = [os.path.join(sys.base_prefix, name) for name in ("lib", "lib64")]
libraries.append(sysconfig.get_path("stdlib"))
# conda's packages link to their programs, and torch will not be imported without its own.
if os.path.isdir(os.path.join(sys.base_prefix, "conda-meta")):
    libraries += [os.path.join(sys.base_prefix, name) for name in ("bin", "Library")]
if os.name == "nt":
    libraries.append(os.path.join(sys.base_prefix, "DLLs"))

print(json.dumps({
    "version": sys.version_info[:2],
    "executable": os.path.realpath(sys.executable),
    "launcher": sys.executable,
    "libraries": libraries,
    "sites": [path for path in sys.path if path in sites],
    "modules": [*sys.builtin_module_names, *(module.name for module in pkgutil.iter_modules(sys.path[1:]))],
}))
