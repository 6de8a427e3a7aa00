"""What requests and answers hold. The OpenAPI document is made from these."""
