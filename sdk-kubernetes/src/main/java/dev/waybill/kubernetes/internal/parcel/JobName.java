package dev.waybill.kubernetes.internal.parcel;

import java.util.Map;

/** A Job's name, from which follow the names of all that it is given and leaves. */
public record JobName(String value) {
    /** On every Job, pod and Secret of an object's runs, with the object's uid. */
    public static final String OBJECT_LABEL = "waybill.dev/runs-of";

    /** On every pod and Secret of one Job, with its name. */
    public static final String JOB_LABEL = "waybill.dev/job";

    /** What a pod puts in its {@link #claim()}. A controller puts there why it withdrew the Job. */
    public static final String CLAIMED_BY_POD = "pod";

    /** The {@link Order}. */
    public Parcel order() {
        return parcel("order");
    }

    public Parcel source() {
        return parcel("source");
    }

    /**
     * Only one party can create it, and a pod does nothing unless it has. So no Job runs twice, and a controller that
     * creates it knows that the Job will never run.
     */
    public Parcel claim() {
        return parcel("claim");
    }

    /** Left before Terraform may change anything, with where the state is. */
    public Parcel applying() {
        return parcel("applying");
    }

    /** The held plan and its working copy, which only a later Job reads. */
    public Parcel heldPlan() {
        return parcel("plan");
    }

    /** A state that Terraform could not write to its backend. Only a person deletes it. */
    public Parcel unsavedState() {
        return parcel("state");
    }

    /** The {@link Report}, which a Job leaves last. */
    public Parcel report() {
        return parcel("report");
    }

    public Map<String, String> labels(String objectUid) {
        return Map.of(OBJECT_LABEL, objectUid, JOB_LABEL, value);
    }

    private Parcel parcel(String kind) {
        return new Parcel(value + "-" + kind);
    }

    @Override
    public String toString() {
        return value;
    }
}
