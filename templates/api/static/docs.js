const home = document.getElementById("docs");

SwaggerUIBundle({
  domNode: home,
  url: home.dataset.document,
  deepLinking: true,
  validatorUrl: null, // its default is an outside host
});
