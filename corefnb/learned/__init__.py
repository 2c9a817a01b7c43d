"""Mentions and distances from a fine-tuned MiniLM, run by onnxruntime."""
