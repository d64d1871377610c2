const domNode = document.getElementById("api");

// With no validator, Swagger UI asks nothing of another host.
SwaggerUIBundle({ domNode, url: domNode.dataset.document, deepLinking: true, validatorUrl: null });
