"""Single sign-on. Only an identity opens an account: no name or address is ever matched to one."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaigns.accounts import reauthentication
from campaigns.accounts.forms import NewcomerForm, OwnPasswordForm
from campaigns.accounts.models import Identity, OneTimeLink, OneTimeLinkQuerySet, User
from campaigns.accounts.views.sign_in import invalid_link, own_page, save_account, sign_in
from campaigns.core import quotas
from campaigns.core.http import Request, posted
from campaigns.core.refusals import Refusal

View = Callable[..., HttpResponse]

NEWCOMER = "newcomer"
NEWCOMER_SECONDS = 30 * 60


def when_on(view: View) -> View:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC:
            raise Http404
        return view(request)

    return guarded


# Leaving for the provider


@login_not_required
@when_on
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """From the sign-in page, the sign-up page or an invitation."""
    token = request.POST.get("invitation", "")
    invitation = _invitations().with_token(token).first()
    if token and not invitation:
        return invalid_link(request)
    back = invitation.path(token) if invitation else _sign_in_page(_next(request))
    return _leave(
        request, back, purpose="sign-in", next=_next(request), invitation=invitation and invitation.pk
    )


@quotas.quota_exempt
@when_on
@require_POST
def confirm(request: Request) -> HttpResponse:
    return _leave(request, _next(request), purpose="confirm", next=_next(request), user=request.user.pk)


@quotas.quota_exempt
@when_on
def account(request: Request) -> HttpResponse:
    """Linking takes the password, or a borrowed session could add a way in. Unlinking shows it is known."""
    identity = request.user.identity
    form = OwnPasswordForm(request.user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/single_sign_on.html", {"form": form, "identity": identity})
    if "unlink" not in request.POST:
        return _leave(request, request.path, purpose="link", next=request.path, user=request.user.pk)
    if identity:
        identity.delete()
    messages.success(
        request, f"{settings.OIDC.name} is unlinked. From now on you sign in with your password."
    )
    return redirect("sso")


def _leave(request: HttpRequest, back: str, **errand: Any) -> HttpResponse:
    from campaigns.accounts import provider

    try:
        url = provider.begin(request, errand, ask_again=errand["purpose"] != "sign-in")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    # A page that moves on, since the Content-Security-Policy lets no form be redirected to another site.
    response = render(request, "accounts/leaving.html", {"url": url})
    response["Refresh"] = f"0; url={url}"
    return response


def _next(request: HttpRequest) -> str:
    return own_page(request.POST.get("next", ""))


def _sign_in_page(next: str) -> str:
    return reverse("login", query={"next": next})


# Coming back


@login_not_required
@when_on
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    from campaigns.accounts import provider

    errand = provider.errand_of(request)
    if not errand or errand.get("user", request.user.pk) != request.user.pk:
        messages.error(
            request, "That sign-in is over, or was begun in another browser or at another address."
        )
        return redirect(settings.LOGIN_REDIRECT_URL if request.user.is_authenticated else "login")
    try:
        identity = provider.finish(request)
        if errand["purpose"] == "sign-in":
            return _arrive(request, identity, errand)
        assert isinstance(request.user, User)
        if errand["purpose"] == "link":
            _link(request.user, identity)
            messages.success(request, f"{settings.OIDC.name} is linked, and signs you in from now on.")
        elif identity.holder() == request.user:
            reauthentication.record(request)
        else:
            raise Refusal(f"That {settings.OIDC.name} account is not the one that you sign in here with.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        if errand["purpose"] == "sign-in":
            return redirect(_sign_in_page(errand["next"]))
    return redirect(errand["next"])


def _link(user: User, identity: Identity) -> None:
    identity.user = user
    try:
        with transaction.atomic():
            identity.save()
    except IntegrityError:
        if identity.holder() is None:
            raise Refusal(f"You have linked another {settings.OIDC.name} account. Unlink it first.") from None
        if identity.holder() != user:
            raise Refusal(f"That {settings.OIDC.name} account is linked to another account here.") from None


def _arrive(request: HttpRequest, identity: Identity, errand: dict[str, Any]) -> HttpResponse:
    user = identity.holder()
    if user is None:
        _admit(errand["invitation"])
        who = {"issuer": identity.issuer, "subject": identity.subject, "name": identity.name}
        request.session[NEWCOMER] = errand | {"who": who, "until": time.time() + NEWCOMER_SECONDS}
        return redirect("sso-newcomer")
    if not user.is_active:
        raise Refusal("Your account here is switched off. This server's admin can switch it on again.")
    return _enter(request, user, errand["next"])


def _enter(request: HttpRequest, user: User, next: str) -> HttpResponse:
    request.session.pop(NEWCOMER, None)
    response = sign_in(request, user, next)
    reauthentication.record(request)
    return response


# Newcomers


@login_not_required
@when_on
def newcomer(request: HttpRequest) -> HttpResponse:
    """Someone whom the provider has vouched for chooses a username. Until then, nothing is made."""
    waiting = request.session.get(NEWCOMER, {"until": 0})
    try:
        if waiting["until"] < time.time() or (identity := Identity(**waiting["who"])).holder():
            raise Refusal(f"That sign-in is over. Sign in with {settings.OIDC.name} again.")
        invitation = _admit(waiting["invitation"])
        form = NewcomerForm(posted(request), initial={"username": identity.name})
        if form.is_valid() and (user := save_account(form, invitation, identity)):
            return _enter(request, user, waiting["next"])
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("login")
    return render(request, "accounts/newcomer.html", {"form": form})


def _admit(invitation_id: int | None) -> OneTimeLink | None:
    """Refuses a newcomer who may have no account. Returns the invitation to use up, if they came with one."""
    if not User.objects.exists():
        raise Refusal("The first account is the admin's. Make it with the link that Lonefire printed.")
    invitation = _invitations().filter(pk=invitation_id or 0).first()
    if invitation or settings.OIDC.sign_up or settings.OPEN_SIGN_UP:
        return invitation
    if invitation_id:
        raise Refusal("Your invitation no longer works. This server's admin can make you another.")
    raise Refusal(
        f"No account here is linked to your {settings.OIDC.name} account. If you have one, sign in with its "
        "password and link it in your profile. If not, open an invitation from this server's admin."
    )


def _invitations() -> OneTimeLinkQuerySet:
    return OneTimeLink.objects.unexpired().filter(purpose=OneTimeLink.Purpose.INVITATION)
