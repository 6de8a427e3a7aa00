"""The moderation dashboard. It only translates: lists and acts are use cases of `service.moderation`."""
