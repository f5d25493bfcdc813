/** @typedef {{url: string, title: string, kind: string, text: string}} Indexed */

/** @type {Promise<Indexed[]> | undefined} */
let indexLoading;

/** The text of every page, loaded when first needed. It comes as a script, since fetch() fails from disk. */
function siteIndex() {
  indexLoading ??= new Promise((resolve) => {
    const onload = () => resolve(Reflect.get(window, "SITE_INDEX"));
    document.head.append(el("script", { src: `${ROOT}assets/site-index.js`, onload }));
  });
  return indexLoading;
}
