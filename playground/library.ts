// The one copy of the library that all the pages share. build-playground.js makes the pages' imports read this global.

import * as main from 'wayfast';
import * as formats from 'wayfast/formats';
import * as inspect from 'wayfast/inspect';
import * as catalogue from '../bindings/algorithms/catalogue.js';

Object.assign(self, { wayfast: { ...main, ...formats, ...inspect, ...catalogue } });
