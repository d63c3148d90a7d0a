package dev.waybill.tfe.configurations;

import dev.waybill.core.Choice;

/** Where a configuration version stands. */
public final class ConfigurationStatus extends Choice {
    /** Waiting for its archive. */
    public static final ConfigurationStatus PENDING = of("pending");

    /** Being fetched from version control. */
    public static final ConfigurationStatus FETCHING = of("fetching");

    /** Ready for runs. */
    public static final ConfigurationStatus UPLOADED = of("uploaded");

    /** The archive could not be used. */
    public static final ConfigurationStatus ERRORED = of("errored");

    /** Its files have been removed. */
    public static final ConfigurationStatus ARCHIVED = of("archived");

    /** Its files are marked for deletion, and can be restored. */
    public static final ConfigurationStatus BACKING_DATA_SOFT_DELETED = of("backing_data_soft_deleted");

    /** Its files are gone for good. */
    public static final ConfigurationStatus BACKING_DATA_PERMANENTLY_DELETED = of("backing_data_permanently_deleted");

    private ConfigurationStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ConfigurationStatus of(String value) {
        return new ConfigurationStatus(value);
    }
}
