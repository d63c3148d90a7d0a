package dev.waybill.promise;

import dev.waybill.core.Value;
import dev.waybill.schema.Choices;
import dev.waybill.schema.Column;
import dev.waybill.schema.Default;
import dev.waybill.schema.Description;
import dev.waybill.schema.Immutable;
import dev.waybill.schema.Key;
import dev.waybill.schema.Length;
import dev.waybill.schema.Matches;
import dev.waybill.schema.Range;
import dev.waybill.schema.Required;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A Promise whose request uses every kind of field. */
public final class Databases {
    enum Tier {
        READ_ONLY,
        PRIMARY
    }

    @Description("A database.")
    record Spec(
            @Description("Who pays.") @Immutable @Column("Team") @Choices({"web", "data"})
            String team,

            @Default("20") @Range(min = 1, max = 100) int size,
            @Default("primary") Tier tier,

            @Key("class") @Immutable @Matches("[a-z]+|x[0-9]") @Length(min = 2, max = 4)
            Optional<String> type,

            @Required @Length(min = 1, max = 2) List<User> users,
            @Key("availability-zones") @Immutable Set<String> zones,
            Map<String, Long> quotas,
            Optional<Backup> backup,
            Optional<BigDecimal> price,
            Optional<Instant> expires,
            Optional<Value> extra) {}

    record User(
            @Length(max = 3) String name, @Default("false") boolean admin) {}

    record Backup(@Default("24h") Duration every, @Immutable Optional<String> region) {}

    private Databases() {}

    public static void main(String[] args) {}

    static Promise.Builder promise(String group) {
        return Promise.builder("database")
                .api(group, "Database", Spec.class)
                .image("database:1")
                .resourceConfigure(PromiseStep.of("configure", Databases.class));
    }
}
