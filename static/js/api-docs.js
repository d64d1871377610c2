const domNode = document.getElementById("api");

// With no validator, Swagger UI asks nothing of another host.
SwaggerUIBundle({ domNode, url: domNode.dataset.document, deepLinking: true, defaultModelsExpandDepth: 0, validatorUrl: null });
