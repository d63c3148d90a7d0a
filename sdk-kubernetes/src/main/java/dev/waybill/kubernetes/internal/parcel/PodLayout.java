package dev.waybill.kubernetes.internal.parcel;

/** Where a Job's pod has its volumes, and how its program is called. */
public final class PodLayout {
    /** The parcels that it is given. */
    public static final String INPUTS = "/waybill/inputs";

    /** Its own disk. */
    public static final String WORK = "/waybill/work";

    /** Waybill and a JRE, when the image is the object's own. */
    public static final String TOOLS = "/waybill/tools";

    /** The script in {@link #TOOLS} that takes the place of {@code java} and its arguments up to the main class. */
    public static final String LAUNCHER = TOOLS + "/waybill-job";

    public static final String MAIN_CLASS = "dev.waybill.kubernetes.internal.runner.JobMain";

    /** The JVM mostly waits for Terraform, so it is set to start quickly and stay small. */
    public static final String JVM_OPTIONS =
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -XX:MaxRAMPercentage=50";

    private PodLayout() {}
}
