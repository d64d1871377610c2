"""A user's own profile, password, API tokens and account deletion."""

from copy import copy

from axes.utils import reset as forget_failed_sign_ins
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import reauthentication
from campaigns.accounts.forms import (
    ApiTokenForm,
    DeleteAccountForm,
    PasswordChangeForm,
    ProfileForm,
    SetPasswordForm,
)
from campaigns.accounts.models import ApiToken, digest
from campaigns.accounts.shown_once import secret_for
from campaigns.core import access, quotas, services
from campaigns.core.http import Request, posted


@quotas.quota_exempt
def profile(request: Request) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    form = ProfileForm(posted(request), instance=copy(request.user))
    if form.is_valid():
        form.instance.save(update_fields=ProfileForm.Meta.fields)
        messages.success(request, "Your profile is saved.")
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


@quotas.quota_exempt
def change_password(request: Request) -> HttpResponse:
    if reauthentication.is_needed(request):
        return render(request, "accounts/confirm.html", {"step": "set one"})
    had_one = request.user.has_usable_password()
    form = (PasswordChangeForm if had_one else SetPasswordForm)(request.user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.user.reset_links.all().delete()
        done = "changed" if had_one else "set"
        messages.success(request, f"Your password is {done}, and your other devices are signed out.")
        return redirect("profile")
    return render(request, "accounts/change_password.html", {"form": form})


@never_cache
def api_tokens(request: Request) -> HttpResponse:
    form = ApiTokenForm(posted(request))
    new_token = ""
    if form.is_valid():
        # No redirect, because the token would have to be stored to show it afterwards.
        secret, is_new = secret_for(request)
        if is_new:
            ApiToken.issue(request.user, secret=secret, **form.cleaned_data)
        new_token, form = ApiToken.PREFIX + secret, ApiTokenForm()
        if not request.user.api_tokens.filter(digest=digest(new_token)).exists():
            messages.info(request, "That token no longer works: it has been revoked.")
            return redirect("api-tokens")
    context = {"form": form, "new_token": new_token, "tokens": request.user.api_tokens.all()}
    return render(request, "accounts/api_tokens.html", context)


@require_POST
@quotas.quota_exempt
def revoke_api_token(request: Request, token_id: int) -> HttpResponse:
    token = access.own(request.user, ApiToken, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.label}” no longer works.")
    return redirect("api-tokens")


@quotas.quota_exempt
def delete_account(request: Request) -> HttpResponse:
    if reauthentication.is_needed(request):
        return render(request, "accounts/confirm.html", {"step": "delete your account"})
    user = request.user
    hosted = [each for each in access.as_played_by(user, access.own_campaigns(user)) if each.has_guests]
    form = DeleteAccountForm(user, posted(request), has_guests=bool(hosted))
    if form.is_valid():
        services.erase_account(user)
        forget_failed_sign_ins(username=user.username)
        logout(request)
        messages.success(request, "Your account and everything in it are deleted.")
        return redirect("login")
    return render(request, "accounts/delete_account.html", {"form": form, "hosted": hosted})
