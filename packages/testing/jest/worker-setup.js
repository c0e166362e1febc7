import { register } from 'node:module';
import '../src/no-resolver.js';

process.setSourceMapsEnabled(true);
register('./loader.js', import.meta.url);
