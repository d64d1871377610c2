from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import allowance
from campaigns.demo.services import create_demo
from campaigns.http import Request


@require_POST
@allowance.swells
def demo(request: Request) -> HttpResponse:
    return redirect(create_demo(request.user))
