project:
  name: stencil
  version: 1.0
