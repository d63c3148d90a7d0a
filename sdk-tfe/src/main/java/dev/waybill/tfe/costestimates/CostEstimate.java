package dev.waybill.tfe.costestimates;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A run's estimated monthly cost, in US dollars. The figures are empty until it has finished. */
public final class CostEstimate extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public CostEstimate(ApiObject source) {
        super(source);
    }

    /** Returns how far it has got. */
    public CostEstimateStatus status() {
        return choice("status", CostEstimateStatus::of);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code finished-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns why it failed. */
    public Optional<String> errorMessage() {
        return optionalText("error-message");
    }

    /** Returns the cost before the plan is applied. */
    public Optional<BigDecimal> priorMonthlyCost() {
        return dollars("prior-monthly-cost");
    }

    /** Returns the cost after the plan is applied. */
    public Optional<BigDecimal> proposedMonthlyCost() {
        return dollars("proposed-monthly-cost");
    }

    /** Returns the change in cost; negative for a saving. */
    public Optional<BigDecimal> deltaMonthlyCost() {
        return dollars("delta-monthly-cost");
    }

    /** Returns how many resources were looked at. */
    public Optional<Integer> resourcesCount() {
        return optionalInteger("resources-count");
    }

    /** Returns how many resources have a known price. */
    public Optional<Integer> matchedResourcesCount() {
        return optionalInteger("matched-resources-count");
    }

    /** Returns how many resources have no known price, and so count as free. */
    public Optional<Integer> unmatchedResourcesCount() {
        return optionalInteger("unmatched-resources-count");
    }

    /** Returns the resources with a known price, each with its own figures. */
    public List<Value> matchedResources() {
        return views("resources.matched", Function.identity());
    }

    /** Returns the resources with no known price. */
    public List<Value> unmatchedResources() {
        return views("resources.unmatched", Function.identity());
    }

    private Optional<BigDecimal> dollars(String key) {
        return optionalText(key)
                .filter(text -> !text.isEmpty())
                .flatMap(text -> read(key, "an amount", unused -> new BigDecimal(text)));
    }
}
