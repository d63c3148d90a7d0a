package dev.waybill.tfe.admin;

import dev.waybill.tfe.Api;
import java.util.Map;

/**
 * Reads and changes the installation's settings. An update changes only what its options name, and secrets are
 * never read back. Thread-safe.
 *
 * @since 0.2
 */
public final class AdminSettings {

    private final Api api;

    AdminSettings(Api api) {
        this.api = api;
    }

    /** Reads the limits and defaults. */
    public GeneralSettings readGeneral() {
        return api.get("/admin/general-settings").one(GeneralSettings::new);
    }

    /** Changes the limits and defaults. */
    public GeneralSettings updateGeneral(GeneralSettingsOptions options) {
        return api.patch("/admin/general-settings")
                .body("general-settings", options)
                .one(GeneralSettings::new);
    }

    /** Reads how costs are estimated. */
    public CostEstimationSettings readCostEstimation() {
        return api.get("/admin/cost-estimation-settings").one(CostEstimationSettings::new);
    }

    /** Changes how costs are estimated. */
    public CostEstimationSettings updateCostEstimation(CostEstimationSettingsOptions options) {
        return api.patch("/admin/cost-estimation-settings")
                .body("cost-estimation-settings", options)
                .one(CostEstimationSettings::new);
    }

    /** Reads the installation's own texts. */
    public CustomizationSettings readCustomization() {
        return api.get("/admin/customization-settings").one(CustomizationSettings::new);
    }

    /** Changes the installation's own texts. */
    public CustomizationSettings updateCustomization(CustomizationSettingsOptions options) {
        return api.patch("/admin/customization-settings")
                .body("customization-settings", options)
                .one(CustomizationSettings::new);
    }

    /** Reads how users sign in through SAML. */
    public SamlSettings readSaml() {
        return api.get("/admin/saml-settings").one(SamlSettings::new);
    }

    /** Changes how users sign in through SAML. */
    public SamlSettings updateSaml(SamlSettingsOptions options) {
        return api.patch("/admin/saml-settings").body("saml-settings", options).one(SamlSettings::new);
    }

    /** Stops trusting the identity provider's previous certificate. */
    public SamlSettings revokeOldSamlCertificate() {
        return api.post("/admin/saml-settings/actions/revoke-old-certificate").one(SamlSettings::new);
    }

    /** Reads how email is sent. */
    public SmtpSettings readSmtp() {
        return api.get("/admin/smtp-settings").one(SmtpSettings::new);
    }

    /** Changes how email is sent. */
    public SmtpSettings updateSmtp(SmtpSettingsOptions options) {
        return api.patch("/admin/smtp-settings").body("smtp-settings", options).one(SmtpSettings::new);
    }

    /** Reads how text messages are sent. */
    public TwilioSettings readTwilio() {
        return api.get("/admin/twilio-settings").one(TwilioSettings::new);
    }

    /** Changes how text messages are sent. */
    public TwilioSettings updateTwilio(TwilioSettingsOptions options) {
        return api.patch("/admin/twilio-settings")
                .body("twilio-settings", options)
                .one(TwilioSettings::new);
    }

    /** Sends a text message to a telephone number. */
    public void verifyTwilio(String testNumber) {
        api.patch("/admin/twilio-settings/verify")
                .attributes("twilio-settings", Map.of("test-number", testNumber))
                .once()
                .send();
    }

    /** Makes a new key for signing workload identity tokens. */
    public void rotateOidcKey() {
        api.post("/admin/oidc-settings/actions/rotate-key").send();
    }

    /** Withdraws the older keys, so that the tokens which they signed stop working. */
    public void trimOidcKeys() {
        api.post("/admin/oidc-settings/actions/trim-key").send();
    }

    /** Shows an announcement to all users, in place of the one before. */
    public Banner createBanner(BannerOptions options) {
        return api.post("/admin/banners").body("admin-banners", options).one(Banner::new);
    }

    /** Changes an announcement. */
    public Banner updateBanner(String bannerId, BannerOptions options) {
        return api.patch("/admin/banners/{}", bannerId)
                .body("admin-banners", options)
                .one(Banner::new);
    }

    /** Takes an announcement down. */
    public void deleteBanner(String bannerId) {
        api.delete("/admin/banners/{}", bannerId).send();
    }
}
