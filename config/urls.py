from django.urls import path, re_path
from django.views.generic import RedirectView

from docsindex.admin import site
from mcpapi.health import healthz
from mcpapi.transport.http import mcp_endpoint

urlpatterns = [
    re_path(r"^mcp/?\Z", mcp_endpoint),
    path("healthz", healthz),
    path("admin/", site.urls),
    path("", RedirectView.as_view(url="/admin/")),
]
