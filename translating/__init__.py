"""Tools for the catalogues in `service/locales`."""
