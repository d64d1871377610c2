"""The owner's pages for creating, changing and revoking shares."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_POST

from campaigns.accounts.links import absolute_url, reach
from campaigns.core import access, quotas
from campaigns.core.http import Request, posted
from campaigns.models import Share
from campaigns.sharing import secret_audit
from campaigns.sharing.forms import FriendForm, ShareForm


def shares(request: Request, campaign_id: int) -> HttpResponse:
    campaign = access.own_campaign(request.user, campaign_id)
    is_friend = "username" in request.POST
    link_data, friend_data = (None, request.POST) if is_friend else (posted(request), None)
    link_form = ShareForm(link_data, instance=Share(campaign=campaign))
    friend_form = FriendForm(friend_data, instance=Share(campaign=campaign), auto_id="friend_%s")
    form = friend_form if is_friend else link_form
    if form.is_valid():
        return _back_to(form.save())
    found = list(campaign.shares.select_related("user"))
    addresses = {share: absolute_url(request, share.get_absolute_url()) for share in found if not share.user}
    how_far = reach(absolute_url(request, "/"))
    context = {
        "link_form": link_form,
        "friend_form": friend_form,
        "campaign": campaign,
        # A phone cannot open a localhost address, so that gets no QR code.
        "links": [(share, url, how_far != "machine" and _qr_code(url)) for share, url in addresses.items()],
        "friends": [share for share in found if share.user],
        "reach": how_far,
        "secrets": secret_audit.secrets(campaign),
        "most_secrets": secret_audit.SHOWN,
    }
    return render(request, "sharing/shares.html", context)


def _qr_code(url: str) -> SafeString:
    import segno

    code = segno.make_qr(url, error="m")
    return SafeString(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))


@quotas.quota_exempt
def change(request: Request, campaign_id: int, share_id: int) -> HttpResponse:
    share = access.own_share(request.user, campaign_id, share_id)
    context = {"campaign": share.campaign, "name": str(share)}
    form = ShareForm(posted(request), instance=share)
    if form.is_valid():
        return _back_to(form.save())
    return render(request, "sharing/change.html", {**context, "form": form})


def _back_to(share: Share) -> HttpResponse:
    return redirect(f"{reverse('shares', args=[share.campaign_id])}#share-{share.pk}")


@require_POST
@quotas.quota_exempt
def revoke(request: Request, campaign_id: int, share_id: int) -> HttpResponse:
    share = access.own_share(request.user, campaign_id, share_id)
    share.delete()
    done = f"{share} can no longer read this campaign." if share.user else f"“{share}” no longer works."
    messages.info(request, done)
    return redirect("shares", campaign_id)


@require_POST
@quotas.quota_exempt
def leave(request: Request, token: str) -> HttpResponse:
    """A friend removes a campaign from their own list."""
    get_object_or_404(access.shared_with(request.user), token=token).delete()
    return redirect("campaigns")
