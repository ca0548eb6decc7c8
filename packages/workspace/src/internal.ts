// For Epiphany's own packages. Anything here may change in any release.
export { attempt } from './errors.js';
export { type Listing, readListing } from './listing/list-files.js';
export { stillHolds } from './listing/witnesses.js';
export { Pace } from './pace.js';
export { isSettled, type Stamp, sameStamp, stampOf, tryLstat } from './stamp.js';
