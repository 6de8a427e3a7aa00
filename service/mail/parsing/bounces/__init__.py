"""What a mail server means when it refuses a mail or sends it back."""
