from django.apps import AppConfig


class DocsIndexConfig(AppConfig):
    name = "docsindex"
    verbose_name = "Guide index"
