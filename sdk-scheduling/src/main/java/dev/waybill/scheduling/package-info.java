/** Labels, selectors and destinations: decides where work goes. */
package dev.waybill.scheduling;
