{{- if and .Values.guardNamespaces (semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version) }}
{{- $apis := list }}
{{- if has "tf-controller" .Values.families }}{{ $apis = append $apis "infra.contrib.fluxcd.io/v1alpha2" }}{{ end }}
{{- if has "terraform-operator" .Values.families }}{{ $apis = concat $apis (list "tf.isaaguilar.com/v1alpha1" "tf.galleybytes.com/v1beta1") }}{{ end }}
{{- range $api := $apis }}
{{- $name := print (include "waybill.qualified" $) "." (dir $api) }}
---
# A namespace that is being deleted admits no Job, and loses the controller's Role and the default states at once.
# The policy is judged once for each Terraform object there, so it lets a namespace with none go.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name | quote }}
spec:
  # For a kind that is not installed.
  failurePolicy: Ignore
  paramKind: {apiVersion: {{ $api }}, kind: Terraform}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [namespaces]}
  validations:
    - expression: "false"
      reason: Forbidden
      messageExpression: >-
        'Terraform ' + string(params.metadata.name) + ' could not be torn down in a namespace that is being deleted.
        Delete the Terraform objects first, and wait until they are gone.'
{{- range include "waybill.namespaces" $ | fromJsonArray }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ print $name "." . | quote }}
spec:
  policyName: {{ $name | quote }}
  validationActions: [Deny]
  paramRef: {namespace: {{ . | quote }}, selector: {}, parameterNotFoundAction: Allow}
  matchResources:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: {{ . | quote }}}
{{- end }}
{{- end }}
{{- end }}
