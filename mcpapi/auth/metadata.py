"""Protected resource metadata (RFC 9728), which tells a client where to get a token."""

from django.conf import settings
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.http import require_safe


def resource_url() -> str:
    return f"{settings.PROXMOX_DOC_PUBLIC_URL}/mcp"


def metadata_url() -> str:
    return f"{settings.PROXMOX_DOC_PUBLIC_URL}/.well-known/oauth-protected-resource/mcp"


@require_safe
def resource_metadata(request: HttpRequest) -> JsonResponse:
    if settings.PROXMOX_DOC_AUTH != "oauth":
        raise Http404
    scopes = settings.PROXMOX_DOC_OAUTH_SCOPE
    return JsonResponse(
        {
            "resource": resource_url(),
            "resource_name": "Proxmox VE documentation",
            "authorization_servers": [settings.PROXMOX_DOC_OAUTH_ISSUER],
            "bearer_methods_supported": ["header"],
            **({"scopes_supported": scopes} if scopes else {}),
        }
    )
