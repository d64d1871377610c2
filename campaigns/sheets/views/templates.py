"""A player's own templates and saved foes: making, editing, exporting and importing them."""

from copy import deepcopy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.core import access, quotas, record_files
from campaigns.core.http import Request, page_with_form, posted
from campaigns.models import Element
from campaigns.sheets import files, notation
from campaigns.sheets.forms import ImportForm, SaveSheetForm, TemplateForm
from campaigns.sheets.models import SheetTemplate
from campaigns.sheets.sheet import sheet_of


@require_safe
def index(request: Request) -> HttpResponse:
    templates = SheetTemplate.objects.visible_to(request.user).defer("fields").order_by("use", "name")
    return render(request, "sheets/templates.html", {"templates": templates})


@require_safe
def show(request: Request, template_id: int) -> HttpResponse:
    shown = access.own_or_house(request.user, SheetTemplate, template_id)
    return render(request, "sheets/template.html", {"template": shown, "lines": notation.write(shown.drafts)})


@require_safe
def export(request: Request, template_id: int) -> HttpResponse:
    return files.download([access.own_or_house(request.user, SheetTemplate, template_id)])


@require_POST
def copy(request: Request, template_id: int) -> HttpResponse:
    original = access.own_or_house(request.user, SheetTemplate, template_id)
    return redirect("edit-sheet-template", original.copy_for(request.user).pk)


@page_with_form
def edit(request: Request, template_id: int) -> HttpResponse:
    shown = access.own(request.user, SheetTemplate, pk=template_id, package=None)
    # A copy, so that a refused name does not show in the page's heading.
    form = TemplateForm(posted(request), instance=deepcopy(shown))
    if not form.is_valid():
        return render(request, "sheets/form.html", {"form": form, "title": f"Edit {shown}", "button": "Save"})
    messages.success(request, f"“{form.save()}” is saved.")
    return redirect(shown)


@page_with_form
@quotas.quota_exempt
def delete(request: Request, template_id: int) -> HttpResponse:
    shown = access.own(request.user, SheetTemplate, pk=template_id, package=None)
    if request.method != "POST":
        context = {"title": f"Delete {shown}?", "button": "Delete it for good"}
        return render(request, "sheets/form.html", context | {"help": "Sheets that were made from it stay."})
    shown.delete()
    messages.info(request, f"“{shown}” is deleted.")
    return redirect("sheet-templates")


@page_with_form
@quotas.large_write
def import_file(request: Request) -> HttpResponse:
    return record_files.import_page(request, ImportForm, "sheets/form.html", "sheet-templates")


@page_with_form
@quotas.stores_in_account
def save_sheet(request: Request, campaign_id: int, element_id: int) -> HttpResponse:
    campaign = access.played_campaign(request.user, campaign_id)
    sheet = sheet_of(access.row_in(campaign, Element, element_id))
    form = SaveSheetForm(posted(request), sheet=sheet, owner=request.user)
    if not form.is_valid():
        context = {"form": form, "title": f"Save the sheet of {sheet.element}", "button": "Save"}
        return render(request, "sheets/form.html", context | {"sheet": sheet})
    messages.success(request, f"“{form.save()}” is saved, for all your campaigns.")
    return redirect("sheet", campaign.pk, element_id)
