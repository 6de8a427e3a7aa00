"""What all pages share: the visitor, safe headers, error pages and template helpers."""
