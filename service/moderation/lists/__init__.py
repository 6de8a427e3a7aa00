"""What a moderator reads. Each list checks the role, is paged, and costs a fixed number of queries."""
