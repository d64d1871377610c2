from campaigns.core.finder import Dialog, menu_item

menu_item(
    "Enter a site", Dialog("site-dialog"), "From a theme and a domain", words="delve", order=70, rare=True
)
