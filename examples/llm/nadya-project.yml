project:
  name: llm
  version: 1.0.0
