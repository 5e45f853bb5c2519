"""Work that goes on beside the caller: in a task, under a lock, or in a process of its own."""
