import org.jspecify.annotations.NullMarked;

/** A client for HCP Terraform and Terraform Enterprise, with runs and declarative sync. */
@NullMarked
module dev.waybill.tfe {
    requires transitive dev.waybill.terraform;
    requires transitive okhttp3;
    requires io.github.resilience4j.circuitbreaker;
    requires io.github.resilience4j.core;
    requires io.github.resilience4j.ratelimiter;
    requires io.github.resilience4j.retry;
    requires org.apache.commons.compress;
    requires org.slf4j;
    requires static transitive micrometer.core;
}
