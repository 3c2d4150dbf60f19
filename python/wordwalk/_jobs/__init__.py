"""What long work needs: threads and executors, checkpoints, and a progress bar."""
