/** From assets/vendor/js-yaml.min.js. */
export const YAML: typeof import("js-yaml").default = Reflect.get(globalThis, "jsyaml");
