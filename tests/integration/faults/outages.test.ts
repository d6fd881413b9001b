// One file, so that their time-outs pass together.
import './service-outages.ts';
import './database-outages.ts';
