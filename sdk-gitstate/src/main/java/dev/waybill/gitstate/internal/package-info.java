/** Not API. The module's rooms are below it, and it holds their one way into the public package. May use no other room. */
package dev.waybill.gitstate.internal;
