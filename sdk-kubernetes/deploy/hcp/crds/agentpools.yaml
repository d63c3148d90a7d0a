apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: agentpools.app.terraform.io
spec:
  group: app.terraform.io
  scope: Namespaced
  names: {kind: AgentPool, listKind: AgentPoolList, plural: agentpools, singular: agentpool}
  versions:
    - name: v1alpha2
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Pool ID, type: string, jsonPath: .status.agentPoolID}
        - {name: Agents, type: integer, jsonPath: .status.autoscaling.desiredReplicas}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: An agent pool with its tokens and agents. Every token that is not listed is revoked.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [organization, token, name]
              properties:
                organization: {type: string}
                token:
                  description: The API token, in a Secret of this namespace.
                  type: object
                  required: [secretKeyRef]
                  properties:
                    secretKeyRef:
                      type: object
                      required: [name, key]
                      properties:
                        name: {type: string}
                        key: {type: string}
                        optional: {type: boolean}
                name:
                  description: The name on the server. Changing it renames the pool.
                  type: string
                agentTokens:
                  description: Kept in the Secret NAME-agent-pool. The agents use the first.
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      # The server sets these. They are here so that the controller can refuse them by name.
                      id: {type: string}
                      createdAt: {type: integer}
                      lastUsedAt: {type: integer}
                agentDeployment:
                  description: Runs agents in the Deployment agents-of-NAME. Labels and annotations go on the pods.
                  type: object
                  properties:
                    replicas: {type: integer}
                    labels: {type: object, additionalProperties: {type: string}}
                    annotations: {type: object, additionalProperties: {type: string}}
                    spec:
                      description: A PodSpec.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                autoscaling:
                  type: object
                  required: [minReplicas, maxReplicas]
                  properties:
                    minReplicas: {type: integer}
                    maxReplicas: {type: integer}
                    cooldownPeriodSeconds: {type: integer}
                    cooldownPeriod:
                      type: object
                      properties:
                        scaleUpSeconds: {type: integer}
                        scaleDownSeconds: {type: integer}
                    targetWorkspaces:
                      description: Counts only on Terraform Enterprise before v202409-1.
                      type: array
                      items:
                        type: object
                        properties:
                          id: {type: string}
                          name: {type: string}
                          wildcardName: {type: string}
                deletionPolicy:
                  description: With destroy, deleting this object deletes the pool once no workspace uses it.
                  type: string
                  enum: [retain, destroy]
            status:
              description: Other fields are kept, so that nothing is lost in a move from HashiCorp's operator.
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                observedGeneration: {type: integer}
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      lastTransitionTime: {type: string, format: date-time}
                agentPoolID: {type: string}
                agentTokens:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      id: {type: string}
                      createdAt: {type: integer}
                      lastUsedAt: {type: integer}
                agentDeploymentName: {type: string}
                autoscaling:
                  type: object
                  properties:
                    desiredReplicas: {type: integer}
                    lastScalingEvent: {type: string, format: date-time}
