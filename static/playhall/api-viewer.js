/** Starts Swagger UI, whose bundle is a classic script that leaves a global behind. */

const viewer = document.getElementById("api-viewer");

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  domNode: viewer,
  url: viewer?.dataset.description,
  // The default validator is a service on the internet.
  validatorUrl: null,
});
