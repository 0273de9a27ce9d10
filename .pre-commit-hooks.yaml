# Both hooks run the amdgpu-fixup on PATH, which is built for the user's own LLVM. It works on files
# in parallel by itself, and "--" keeps a name that starts with "-" or "@" a name.
- id: amdgpu-fixup
  name: amdgpu-fixup
  description: Fix AMDGPU LLVM IR in place
  entry: amdgpu-fixup -i
  args: [--]
  language: system
  files: \.ll$
  require_serial: true

- id: amdgpu-fixup-check
  name: amdgpu-fixup --check
  description: Fail on any finding in AMDGPU LLVM IR
  entry: amdgpu-fixup --check
  args: [--]
  language: system
  files: \.(ll|bc)$
  require_serial: true
