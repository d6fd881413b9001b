import 'astro';

declare module 'astro' {
  interface AstroClientDirectives {
    'client:sound'?: boolean;
    'client:calm'?: boolean;
  }
}
