"""What outlives a process: checkpoints, transcripts, plan versions and lasting facts."""
