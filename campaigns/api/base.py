"""What every route shares: tokens, and errors as `{"detail": "a sentence"}`."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from campaigns.accounts.models import ApiToken
from campaigns.api.schemas import Problem
from campaigns.core.quotas import OverQuota, TooManyWrites
from campaigns.core.refusals import Refusal, Unconfirmed

MAX_PAGE_SIZE = 500
DESCRIPTION = """\
Read and play your campaigns from a chat bot, a plug-in or a script.

Make a token under **Profile → API tokens**, and send it as `Authorization: Bearer TOKEN`.
Within version 1, fields and routes are only ever added.
"""


class Request(HttpRequest):
    auth: ApiToken


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        return ApiToken.authenticate(token.strip())


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        """These ids are released, so a route's function must keep its name."""
        return operation.view_func.__name__


api = Api(title="Lonefire API", version="1", description=DESCRIPTION, auth=Token(), openapi_url=None)


def responses(success: Any, *failures: int) -> dict[int, Any]:
    return {200: success, **dict.fromkeys(sorted({401, 422, *failures}), Problem)}


def next_page(request: HttpRequest, **changed: int) -> str:
    """This request's path and query, with some parameters changed."""
    return f"{request.path}?{urlencode(request.GET.dict() | changed)}"


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)


@api.exception_handler(AuthenticationError)
def no_token(request: HttpRequest, error: Exception) -> HttpResponse:
    detail = "Send an API token that is in force, as “Authorization: Bearer TOKEN”."
    return problem(401, detail, {"WWW-Authenticate": "Bearer"})


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Exception) -> HttpResponse:
    return problem(404, "You have no such campaign, table or generator.")


@api.exception_handler(HttpError)
def http_error(request: HttpRequest, error: HttpError) -> HttpResponse:
    is_unreadable = error.status_code == 400
    return problem(error.status_code, "The body is not valid JSON." if is_unreadable else str(error))


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    messages = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors)
    return problem(422, " ".join(messages))


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, OverQuota | TooManyWrites):
        return problem(refusal.status, str(refusal), refusal.headers)
    return problem(409 if isinstance(refusal, Unconfirmed) else 422, str(refusal))
