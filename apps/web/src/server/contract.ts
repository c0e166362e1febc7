// What passes between the server and the module that draws pages for it.

export interface ApiAnswer {
  status: number;
  body: unknown;
}

export interface PageRequest {
  /** The path and the query. */
  url: string;
  /** Where the public reaches the site, with no final slash. */
  origin: string;
  /** Language tags, the most wanted first. The address's own `?lang=` goes before them all. */
  languages: string[];
  /** Asks the API for a path below /api/v1. */
  ask: (path: string) => Promise<ApiAnswer>;
}

export type RenderedPage =
  | { status: number; location: string }
  | {
      status: number;
      html: string;
      /** The page's own style sheet, if it has one. The content security policy must name its hash. */
      styles: string;
    };

export interface Renderer {
  /** `template` is the built index.html. */
  renderPage: (template: string, request: PageRequest) => Promise<RenderedPage>;
}
