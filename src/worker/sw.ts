// The build names the worker after this file.
import './index.ts';
